import { useMutation } from "@tanstack/react-query";
import { toast } from "sonner";
import { http, invalidate } from "@/api/client";

/** Saves a value, or with null removes the saved one. A refusal is left for the row to show. */
export function useSettingChanges(key: string, onChanged: () => void) {
  const params = { path: { key } };
  return useMutation({
    mutationFn: (value: string | null) =>
      value === null
        ? http.DELETE("/api/settings/{key}", { params })
        : http.PUT("/api/settings/{key}", { params, body: { value } }),
    async onSuccess(_, value) {
      await invalidate("/api/settings");
      invalidate("/api/providers");
      invalidate("/api/judge");
      toast(value === null ? `Removed the saved ${key}` : `Saved ${key}`);
      onChanged();
    },
    onError() {},
  });
}
