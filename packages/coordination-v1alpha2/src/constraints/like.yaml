$like: coordination-v1beta1
