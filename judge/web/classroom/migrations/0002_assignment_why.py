"""How much "Why?" tells an assignment's students. Existing assignments tell nothing."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("classroom", "0001_initial"),)

    operations = (
        migrations.AddField(
            model_name="assignment", name="why", field=models.IntegerField(default=0)
        ),
    )
