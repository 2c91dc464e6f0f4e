import type { Schemas } from "@/api/client";

export type Setting = Schemas["SettingView"];

export const GROUPS = [
  { name: "keys", title: "API keys", note: "Saved ones are encrypted, and never shown again" },
  { name: "phone", title: "Phone calls", note: "For real calls, through your Twilio account" },
  { name: "models", title: "Models and template", note: "Used when a launch names none" },
  { name: "voice", title: "The caller's voice", note: "For turns that have no recording" },
  { name: "judge", title: "The judge", note: "A text model that reads each call once it is over" },
  {
    name: "server",
    title: "Addresses and server",
    note: "These decide where keys go and what is read, so only the command line changes them",
  },
] as const;

export const SOURCES: Record<Setting["source"], { label: string; meaning: string }> = {
  environment: {
    label: "Environment",
    meaning: "From the server's environment, which comes first",
  },
  saved: { label: "Saved", meaning: "Saved in this workdir, here or with voxarena config set" },
  ".env": { label: ".env", meaning: "From the workdir's .env file. A saved value comes before it" },
  default: { label: "Default", meaning: "Nothing sets it" },
};
