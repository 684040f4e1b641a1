"""Bundles OpenCV, and the face models if this computer has them. Otherwise the game downloads them."""

from pathlib import Path

from PyInstaller.utils.hooks import get_package_paths, logger

from gazeplug.sources.webcam import models

OPENCV = Path(get_package_paths("cv2")[1])

hiddenimports, datas = ["pooch"], []

if (OPENCV / "qt").is_dir():
    # OpenCV's own hook would add 75 MB for `imshow` on Linux. It still does if the game imports cv2 itself.
    binaries = [(str(path), "cv2") for path in OPENCV.glob("*.so")]
    datas += [(str(path), str(path.parent.relative_to(OPENCV.parent))) for path in OPENCV.rglob("*.py")]
    hiddenimports += ["numpy.core.multiarray"]
else:
    hiddenimports += ["cv2"]

if folder := models.local_models():
    datas += [
        (str(folder / file.name), f"gazeplug/sources/webcam/{models.BUNDLED.name}") for file in models.FILES
    ]
else:
    logger.warning("gazeplug: the face models are not on this computer, so the game will download them.")
