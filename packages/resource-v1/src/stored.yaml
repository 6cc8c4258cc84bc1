NodeAllocatableResourceMapping:
  # A mapping with neither this nor a capacityKey is refused, so the server may not store it.
  allocationMultiplier: conditional
