id: dryrun
name: Dry run
description: Two turns, to check that a key, a model and a tool call work.

system_prompt: |
  You answer the phone at a small online shop. Reply in one short sentence.
  Look up an order with your tool whenever a caller asks about one, and never guess.

tools:
  - name: get_order_status
    description: Look up where an order is, and when it will be delivered.
    parameters:
      type: object
      properties:
        order_number: {type: integer, description: The number of the order.}
      required: [order_number]
    mock:
      cases:
        - when: {order_number: 25}
          result: {order_number: 25, status: shipped, delivery_day: Thursday}
      error: There is no order with that number.

utterances:
  - id: d01
    text: Hello, when will order number twenty five be delivered?
    category: lookup
    expect:
      tool: get_order_status
      args: {order_number: 25}
      response_contains: [Thursday]

  - id: d02
    text: Thank you, goodbye.
    category: closing
    expect:
      tool: null
