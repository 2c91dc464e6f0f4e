import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Page } from "@/components/Page";
import { Failure, Loading } from "@/components/States";
import { BrokenFile } from "./BrokenFile";
import { Editor, type EditorProps } from "./Editor";
import { KINDS, stemOf } from "./kinds";
import { documentQuery } from "./requests";

export function OpenFile({ file, ...editor }: EditorProps & { file: string }) {
  const { kind } = editor;
  const { data: opened, error, refetch } = useQuery(documentQuery(kind, file));
  // Once there is a draft, it outlives the file being broken on disk.
  const [wasReadable, setWasReadable] = useState(false);
  if (opened && !opened.fault && !wasReadable) setWasReadable(true);

  if (opened?.fault && !wasReadable) {
    return <BrokenFile kind={kind} opened={opened} fault={opened.fault} onReload={refetch} />;
  }
  if (opened) return <Editor {...editor} latest={opened} />;
  return (
    <Page title={stemOf(file)} parent={{ to: KINDS[kind].url, label: KINDS[kind].title }}>
      {error ? <Failure error={error} retry={refetch} /> : <Loading />}
    </Page>
  );
}
