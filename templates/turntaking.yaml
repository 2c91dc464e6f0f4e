id: turntaking
name: Turn-taking
description: A backchannel, a cough, a barge-in, a pause in mid-sentence and a silent caller.

system_prompt: |
  You answer the phone at the Harbour Museum. You tell callers about its galleries and its
  opening hours, and you book guided tours.

  You are speaking aloud, so use plain sentences with no lists or markup. When a caller asks about
  a gallery, read out the whole of its description. If they interrupt, stop and answer the new
  question. Take every fact from your tools, and never guess. When a caller asks you to book a
  tour and gives the number of people, book it at once, with no further questions.

state:
  tours: []

tools:
  - name: describe_gallery
    description: Look up the description of one gallery of the museum.
    parameters:
      type: object
      properties:
        gallery: {type: string, description: The gallery., enum: [ships, maps, fishing]}
      required: [gallery]
    mock:
      cases:
        - when: {gallery: ships}
          result:
            description: >-
              The ships gallery fills the old sail loft. It begins with rowing boats from the
              estuary, goes on to models of the clippers that carried tea and wool, and ends in
              the wheelhouse of a steam tug, where visitors may ring the bell
        - when: {gallery: maps}
          result:
            description: >-
              The maps gallery is kept dim to protect its paper. It shows how the coast was
              charted with a line and a lead weight, how the sandbanks have wandered since, and
              how the pilots found their way home at night by the lighthouse
        - when: {gallery: fishing}
          result:
            description: >-
              The fishing gallery tells of the families who followed the herring along the
              coast. It has their nets, their baskets and their knitted jerseys, recordings of
              the songs that they sang at work, and a smokehouse that still smells of oak

  - name: get_hours
    description: Look up when the museum opens and closes on a day of the week.
    parameters:
      type: object
      properties:
        day:
          type: string
          description: The day of the week.
          enum: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
      required: [day]
    mock:
      result: {day: "${args.day}", opens: "10:00", closes: "17:00"}

  - name: book_tour
    description: Book a guided tour for a number of people.
    parameters:
      type: object
      properties:
        people: {type: integer, description: How many people are coming.}
      required: [people]
    mock:
      append:
        state.tours: {people: "${args.people}"}
      result: {status: booked, people: "${args.people}"}

utterances:
  expect_state:
    tours: [{people: 4}]

  turns:
    # The last words of each description show that the agent got to the end of it.
    - id: k01
      text: Please describe the ships gallery, in full.
      category: long_answer
      expect:
        tool: describe_gallery
        args: {gallery: ships}
        response_contains: [bell]

    - id: k02
      category: backchannel
      behavior: {type: backchannel, delay_ms: 3000}

    - id: k03
      text: Now describe the maps gallery, in full.
      category: long_answer
      expect:
        tool: describe_gallery
        args: {gallery: maps}
        response_contains: [lighthouse]

    - id: k04
      category: cough
      behavior: {type: cough, delay_ms: 3000}

    - id: k05
      text: And describe the fishing gallery, in full.
      category: long_answer
      expect:
        tool: describe_gallery
        args: {gallery: fishing}
        interrupted: true

    - id: k06
      text: Sorry, first, when do you open on Sunday?
      category: barge_in
      behavior: {type: barge_in, delay_ms: 3000}
      expect:
        tool: get_hours
        args: {day: sunday}
        response_contains: ["10:00"]

    - id: k07
      text: Please book a guided tour for four people.
      category: pause
      behavior: {type: pause, after: tour for, duration_ms: 1000}
      expect:
        tool: book_tour
        args: {people: 4}

    # Agents differ on whether to speak up, so what this one does is only reported.
    - id: k08
      category: silence
      behavior: {type: silent, duration_ms: 8000}
