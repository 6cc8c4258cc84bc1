# The core group's name is empty.
GroupVersionKind:
  group: { required: false }
GroupVersionResource:
  group: { required: false }
