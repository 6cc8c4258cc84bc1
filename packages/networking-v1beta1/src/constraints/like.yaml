$like: networking-v1
