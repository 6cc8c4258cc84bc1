CSIDriverSpec:
  # By SELinuxMountReadWriteOncePod.
  seLinuxMount: gated
