services:
  voxarena:
    build: .
    init: true
    restart: unless-stopped
    # Time for a call in progress to be scored and stored.
    stop_grace_period: 30s
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      VOXARENA_TOKEN: "${VOXARENA_TOKEN:?set it to a long random string}"
      # Passed on only if they are set. Keys can be saved in the panel instead.
      OPENAI_API_KEY:
      GOOGLE_API_KEY:
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes:
      - workdir:/workdir
      - keys:/keys
      - models:/models

volumes:
  workdir:
  keys:
  models:
