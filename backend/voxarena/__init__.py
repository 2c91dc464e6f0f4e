

import os

# Otherwise ONNX Runtime keeps a device id and usage records in the user's cache folder.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
