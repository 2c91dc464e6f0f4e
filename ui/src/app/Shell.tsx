import { Menu, Monitor, Moon, Search, Sun } from "lucide-react";
import { useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { Link, NavLink, Outlet, ScrollRestoration, useNavigate } from "react-router";
import { Toaster } from "sonner";
import { Kbd } from "@/components/Badge";
import { IconButton } from "@/components/Button";
import { Segmented } from "@/components/Segmented";
import { cn } from "@/lib/cn";
import { setTheme, type Theme, useTheme } from "@/lib/theme";
import { CommandMenu } from "./CommandMenu";
import { SECTIONS } from "./sections";

const ROW = "flex h-7.5 items-center gap-2 rounded-md px-2 font-medium text-muted hover:bg-hover";

const THEMES: { value: Theme; name: string; label: React.ReactNode }[] = [
  { value: "system", name: "System theme", label: <Monitor className="size-3.5" /> },
  { value: "light", name: "Light theme", label: <Sun className="size-3.5" /> },
  { value: "dark", name: "Dark theme", label: <Moon className="size-3.5" /> },
];

type SectionProps = (typeof SECTIONS)[number][number];

function SectionLink({ section, onFollow }: { section: SectionProps; onFollow: () => void }) {
  const navigate = useNavigate();
  useHotkeys(`g>${section.key}`, () => navigate(section.to));
  return (
    <NavLink
      to={section.to}
      onClick={onFollow}
      className={({ isActive }) => cn(ROW, isActive && "bg-active text-ink hover:bg-active")}
    >
      <section.icon className="size-4" strokeWidth={1.75} />
      {section.label}
    </NavLink>
  );
}

export function Shell() {
  const theme = useTheme();
  const [unfolded, setUnfolded] = useState(false);
  const [searching, setSearching] = useState(false);
  useHotkeys("mod+k", () => setSearching(true), { preventDefault: true, enableOnFormTags: true });

  return (
    <div className="flex min-h-dvh flex-col md:flex-row">
      <a href="#main" className="fixed -top-10 left-2 z-50 rounded-md bg-raised p-2 focus:top-2">
        Skip to the content
      </a>
      <aside className="flex shrink-0 flex-col px-3 md:sticky md:top-0 md:h-dvh md:w-52">
        <div className="flex h-12 shrink-0 items-center justify-between">
          <Link to="/" className="flex items-center gap-2 rounded-md px-1.5 font-semibold">
            <img src="/icon.svg" alt="" className="size-5" />
            VoxArena
          </Link>
          <IconButton
            icon={Menu}
            label="Menu"
            aria-expanded={unfolded}
            className="md:hidden"
            onClick={() => setUnfolded(!unfolded)}
          />
        </div>
        <nav className={cn("flex flex-1 flex-col gap-4 pt-1 pb-3", !unfolded && "max-md:hidden")}>
          {SECTIONS.map((group) => (
            <div key={group[0]?.to} className="flex flex-col gap-px">
              {group.map((section) => (
                <SectionLink
                  key={section.to}
                  section={section}
                  onFollow={() => setUnfolded(false)}
                />
              ))}
            </div>
          ))}
          <div className="mt-auto flex flex-col items-start gap-2">
            <button type="button" className={cn(ROW, "w-full")} onClick={() => setSearching(true)}>
              <Search className="size-4" strokeWidth={1.75} />
              <span className="flex-1 text-left">Go to…</span>
              <Kbd>{navigator.userAgent.includes("Mac") ? "⌘K" : "Ctrl K"}</Kbd>
            </button>
            <Segmented label="Theme" value={theme} options={THEMES} onChange={setTheme} />
          </div>
        </nav>
      </aside>
      <main id="main" className="min-w-0 flex-1 bg-surface max-md:border-t md:border-l">
        <Outlet />
      </main>
      <CommandMenu open={searching} onOpenChange={setSearching} />
      <Toaster theme={theme} position="bottom-right" style={{ fontFamily: "inherit" }} />
      <ScrollRestoration />
    </div>
  );
}
