"""Bundles OpenCV, and the face models if this computer has them. Otherwise the game downloads them."""

from PyInstaller.utils.hooks import logger

from gazeplug.sources.webcam import models

hiddenimports = ["cv2", "pooch"]

if folder := models.local_models():
    datas = [
        (str(folder / file.name), f"gazeplug/sources/webcam/{models.BUNDLED.name}") for file in models.FILES
    ]
else:
    logger.warning("gazeplug: the face models are not on this computer, so the game will download them.")
