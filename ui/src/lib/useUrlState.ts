import { useSearchParams } from "react-router";

/** View state kept in the query string, so that it survives a reload. Defaults stay out of it. */
export function useUrlState<Key extends string>(defaults: Record<Key, string>) {
  const [params, setParams] = useSearchParams();
  const state = { ...defaults };
  for (const key in defaults) state[key] = params.get(key) ?? defaults[key];

  function update(changes: Partial<Record<Key, string>>) {
    const next = new URLSearchParams(location.search);
    for (const key in changes) {
      const value = changes[key];
      if (value === undefined || value === defaults[key]) next.delete(key);
      else next.set(key, value);
    }
    setParams(next, { replace: true, preventScrollReset: true });
  }

  return [state, update] as const;
}
