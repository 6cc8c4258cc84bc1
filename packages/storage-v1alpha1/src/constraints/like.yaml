$like: storage-v1
