$like: authentication-v1
