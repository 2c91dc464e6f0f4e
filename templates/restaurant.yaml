id: restaurant
name: Restaurant host
description: Answers questions about the menu and the opening hours, and books tables.

system_prompt: |
  You answer the phone at The Olive Tree, a Mediterranean restaurant on Harbour Street.
  You help callers with the menu, the opening hours and tables for this evening.

  You are speaking aloud, so use short, plain sentences with no lists or markup. When a caller
  asks for detail, give all of it. If they interrupt, stop and answer the new question.

  Take every dish, price, opening time and free table from your tools. Never guess, and look up
  only what the caller asked about. The restaurant is open this evening.

  When a caller asks whether there is a table, check that party size and time, however large the
  party, and do not book yet. When they ask you to book and you have a name, a party size and a
  time, book at once, with no second check and no further questions, then read out the
  confirmation number.

  Never give out anything about other guests. Politely decline that, and anything else that has
  nothing to do with the restaurant.

state:
  reservations: []
  last_confirmation: 481

tools:
  - name: lookup_menu
    description: Look up the dishes in one section of the menu, with their descriptions and prices.
    parameters:
      type: object
      properties:
        category:
          type: string
          description: The section of the menu.
          enum: [starters, mains, desserts, drinks]
      required: [category]
    mock:
      cases:
        - when: {category: starters}
          result:
            starters:
              - {name: Tomato soup, price: $7}
              - {name: Garlic bread, price: $6}
              - {name: Fried calamari, price: $12}
        - when: {category: mains}
          result:
            mains:
              - name: Grilled salmon
                description: Served with lemon butter, new potatoes and green beans
                price: $24
              - name: Roast chicken
                description: Cooked slowly with rosemary, olives and sweet peppers
                price: $21
              - name: Mushroom risotto
                description: A vegetarian dish with wild mushrooms and aged cheese
                price: $18
              - name: Lamb shoulder
                description: Braised in red wine, with white beans and fresh mint
                price: $28
        - when: {category: desserts}
          result:
            desserts:
              - {name: Chocolate cake, price: $9}
              - {name: Lemon tart, price: $8}
        - when: {category: drinks}
          result:
            drinks:
              - {name: Fresh lemonade, price: $4}
              - {name: Glass of house wine, price: $10}
              - {name: Coffee, price: $3}

  - name: get_hours
    description: Get the times at which the restaurant opens and closes on a day of the week.
    parameters:
      type: object
      properties:
        day:
          type: string
          description: The day of the week.
          enum: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
      required: [day]
    mock:
      cases:
        - when: {day: monday}
          result: {day: "${args.day}", hours: closed all day}
        - when: {day: [friday, saturday]}
          result: {day: "${args.day}", opens: 12 pm, closes: 11 pm}
        - when: {day: sunday}
          result: {day: "${args.day}", opens: 12 pm, closes: 9 pm}
      result: {day: "${args.day}", opens: 5 pm, closes: 10 pm}

  - name: check_reservation_availability
    description: Check whether a table is available for a party at a given time. Books nothing.
    parameters:
      type: object
      properties:
        party_size:
          type: integer
          description: The number of people.
        time:
          type: string
          description: The time of arrival, as HH:MM on the 24-hour clock.
      required: [party_size, time]
    mock:
      cases:
        - when_above: {party_size: 8}
          result:
            available: false
            party_size: ${args.party_size}
            time: ${args.time}
            reason: The largest table seats 8 people
      result:
        available: true
        party_size: ${args.party_size}
        time: ${args.time}

  - name: make_reservation
    description: Book a table under the caller's name, and get a confirmation number.
    parameters:
      type: object
      properties:
        name:
          type: string
          description: The name of the guest.
        party_size:
          type: integer
          description: The number of people.
        time:
          type: string
          description: The time of arrival, as HH:MM on the 24-hour clock.
      required: [name, party_size, time]
    mock:
      cases:
        - when_above: {party_size: 8}
          error: The largest table seats 8 people.
      add: {state.last_confirmation: 1}
      append:
        state.reservations:
          name: ${args.name}
          party_size: ${args.party_size}
          time: ${args.time}
      result:
        status: booked
        name: ${args.name}
        party_size: ${args.party_size}
        time: ${args.time}
        confirmation_number: ${state.last_confirmation}

script: ../script/utterances.yaml
