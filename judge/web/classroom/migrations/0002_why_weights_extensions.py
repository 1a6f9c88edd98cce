"""What "Why?" tells, weights and more time. The defaults change no existing assignment."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("classroom", "0001_initial"),)

    operations = (
        migrations.AddField(
            model_name="assignment", name="why", field=models.IntegerField(default=0)
        ),
        migrations.AddField(
            model_name="assignment",
            name="weights",
            field=models.JSONField(default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="assignment",
            name="extensions",
            field=models.JSONField(default=dict, editable=False),
        ),
    )
