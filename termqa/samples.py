"""The sample job that comes with termqa."""

from pathlib import Path
from shutil import copyfile

from termqa_importers.saving import replacing, writing

# A wheel has it inside the package, and a clone beside it.
_PLACES = [Path(__file__).with_name("sample_data"), Path(__file__).parents[1] / "sample_data"]
_FILES = ("aide-memoire.docx", "client.xlsx", "debate.xlf", "termqa.toml")


def copy_sample(folder: Path) -> Path:
    """A file that is there already stays as it is, since it may have someone's work in it."""
    sample = next(place for place in _PLACES if place.is_dir())
    with writing(folder):
        folder.mkdir(exist_ok=True)
    for name in _FILES:
        if not (folder / name).exists():
            with replacing(folder / name) as draft:
                copyfile(sample / name, draft)
    return folder
