"""Reading a board's filesystem without the board's help."""

from littlefs import LittleFS


def files_in(image):
    """Contents by path. An image that does not mount raises."""
    volume = LittleFS(block_size=4096, block_count=len(image) // 4096, mount=False)
    volume.context.buffer[:] = image
    volume.mount()
    found = {}
    for folder, _, names in volume.walk("/"):
        for name in names:
            path = f"{folder}/{name}".lstrip("/")
            with volume.open(path, "rb") as file:
                found[path] = file.read()
    return found
