EndpointSlice: { immutable: [addressType] }
