"""The `bamboozle` command: flashing, images, the emulated chip and the benchmark."""
