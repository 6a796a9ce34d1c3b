import pytest

from bamboozle_boards.controllers import CONTROLLERS
from bamboozle_sim.virtual import PROCESSORS


@pytest.fixture
def run_main(request):
    """Runs a main.py on a bare chip for its first second, with the pins in `closed` grounded."""

    def run(controller, main, closed=(), **options):
        record, sources = CONTROLLERS[controller].chip, {"main.py": "import machine, time\n" + main}
        chip = PROCESSORS[record.hal[0]](record, sources, **options)
        request.addfinalizer(chip.close)
        chip.set_power(True)
        for pin in closed:
            chip.set_input(pin, 0)
        chip.run_until(1e6)
        return chip

    return run
