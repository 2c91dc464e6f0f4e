import { X } from "lucide-react";
import { useId, useRef } from "react";
import { usePlace } from "../draft/context";
import { asList, orAbsent, type Place, textOf } from "../draft/data";
import { Notes } from "./Notes";

type Props = {
  place: Place;
  label: string;
  placeholder?: string;
  /** What a typed phrase is stored as. */
  parse?: (text: string) => unknown;
};

/** A list of short texts. Each is in the draft as it is typed, so a save never misses one. */
export function Phrases({ place, label, placeholder = "Add a phrase", parse = String }: Props) {
  const id = useId();
  const last = useRef<HTMLInputElement>(null);
  const { value, set } = usePlace(place);
  const items = asList(value);
  const remove = (at: number) => set(orAbsent(items.toSpliced(at, 1)));

  return (
    <fieldset className="flex min-w-0 flex-col gap-1">
      <legend className="mb-1 font-medium text-muted text-xs">{label}</legend>
      <div className="flex min-h-8 flex-wrap items-center gap-1 rounded-md border border-line-strong p-0.75 has-[input:focus]:border-accent">
        {[...items, undefined].map((item, at) => {
          const isNew = at === items.length;
          return (
            <span
              // biome-ignore lint/suspicious/noArrayIndexKey: the empty box becomes the new phrase
              key={`${id}${at}`}
              className={isNew ? "flex flex-1" : "flex max-w-full items-center rounded bg-active"}
            >
              <input
                ref={isNew ? last : undefined}
                aria-label={isNew ? `${label}: add` : `${label}: ${at + 1}`}
                placeholder={isNew && !items.length ? placeholder : undefined}
                value={textOf(item)}
                className="field-sizing-content h-6 min-w-4 grow px-1.5 outline-none placeholder:text-faint"
                onChange={({ target }) => set(items.toSpliced(at, 1, parse(target.value)))}
                onBlur={() => item === "" && remove(at)}
                onKeyDown={({ key }) => key === "Enter" && last.current?.focus()}
              />
              {!isNew && (
                <button
                  type="button"
                  aria-label={`Remove ${textOf(item)}`}
                  className="rounded p-1 text-faint hover:text-ink"
                  onClick={() => remove(at)}
                >
                  <X className="size-3" />
                </button>
              )}
            </span>
          );
        })}
      </div>
      <Notes place={place} />
    </fieldset>
  );
}
