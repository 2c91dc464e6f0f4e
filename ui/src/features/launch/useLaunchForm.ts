import { useState } from "react";
import { useLocation, useNavigationType, useSearchParams } from "react-router";
import { type Form, readForm, writeForm } from "./form";

/** The URL follows the form. It changes a moment later, which is too late to drive a text field. */
export function useLaunchForm() {
  const [query, setQuery] = useSearchParams();
  const { key } = useLocation();
  const arrived = useNavigationType() !== "REPLACE";
  const [held, setHeld] = useState(() => ({ key, form: readForm(query) }));
  if (arrived && held.key !== key) setHeld({ key, form: readForm(query) });

  function update(changes: Partial<Form>) {
    const form = { ...held.form, ...changes };
    setHeld({ key: held.key, form });
    setQuery(writeForm(form), { replace: true, preventScrollReset: true });
  }

  return [held.form, update] as const;
}
