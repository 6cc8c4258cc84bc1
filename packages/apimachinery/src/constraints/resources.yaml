GroupResource:
  # The core group has no name.
  group: { required: false }
