$like: certificates-v1beta1
