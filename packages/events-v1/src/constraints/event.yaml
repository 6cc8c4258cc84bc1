# Stored events may have come through the core API, which asks for less. The rule checks new ones.
Event:
  eventTime: { required: false }
  series: { level: decode }
