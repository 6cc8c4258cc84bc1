$like: admissionregistration-v1
