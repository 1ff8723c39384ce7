from core import moved

moved.install()
