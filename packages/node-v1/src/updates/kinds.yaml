RuntimeClass: { immutable: [handler] }
