Event:
  immutable:
    [
      action,
      deprecatedCount,
      deprecatedFirstTimestamp,
      deprecatedLastTimestamp,
      deprecatedSource,
      eventTime,
      note,
      reason,
      regarding,
      related,
      reportingController,
      reportingInstance,
      type,
    ]
  advice: record a new event
  skipsNameSince: 0
