from random import Random

import pytest
from input_formats import FORMATS, format_of

from judge.inputs.parse.parser import parse
from judge.inputs.scaled.scalable import ScalableFormat


@pytest.mark.parametrize("name", FORMATS)
def test_every_shape_is_valid_and_has_the_sizes_that_it_says(name):
    format, random = format_of(FORMATS[name]), Random(1)
    inputs = ScalableFormat(format)
    shapes = inputs.shapes()
    for _ in range(30):
        shapes.append(inputs.varied(random.choice(shapes[-5:]), random))
    requests = [
        (shape, {size.name: random.randint(0, 12) for size in inputs.sizes if random.randrange(3)})
        for shape in shapes
    ]
    made = list(filter(None, inputs.make(requests)))
    assert len(made) > 0.9 * len(requests)
    for one in made:
        parse(format, one.input)
        assert inputs.sizes_of(one.input) == one.sizes
    assert all(str(inputs.describe(shape)) for shape in shapes)
