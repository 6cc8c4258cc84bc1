CSIDriverSpec:
  # Only with the gate SELinuxMountReadWriteOncePod.
  seLinuxMount: conditional
