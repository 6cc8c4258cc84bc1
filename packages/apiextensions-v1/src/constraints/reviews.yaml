ConversionResponse:
  # The server's request already holds a response, with every field empty.
  uid: { required: false }
