PodDisruptionBudget: { allowsIfPresent: [selectorValue] }
