$like: flowcontrol-v1
