// The script of the page at /.
import { useAddress } from "../../report/view/address.ts";
import { keepFocusIn } from "../../report/view/keyboard_focus.ts";
import { type JSX, render, useLayoutEffect, useState } from "../../report/view/preact.ts";
import { type Draft, EMPTY } from "./draft.ts";
import { earlierFrom } from "./earlier.ts";
import { Form } from "./form.tsx";
import { placeFiles, type Zone } from "./place_files.ts";
import { isFormShown, showForm } from "./places.ts";
import { ResultList } from "./result_list.tsx";
import { ResultView } from "./result_view.tsx";
import { type KeptResult, useShelf } from "./shelf.ts";
import { useRun } from "./use_run.ts";

function Page(): JSX.Element | null {
  const address = useAddress(), shelf = useShelf(), run = useRun(shelf);
  const result = shelf.results?.find(({ key }) => key === address.result), isViewing = result && !isFormShown(address);
  // Until it is edited, the form holds what the result was made of.
  const [edited, setEdited] = useState<Draft>(), draft: Draft = edited ?? result?.inputs ?? EMPTY;
  const [isPlacing, setPlacing] = useState(false), [refused, setRefused] = useState<File[]>();
  const isBusy = isPlacing || run.controller !== undefined;
  useLayoutEffect(() => setRefused(undefined), [isBusy]);
  const leaveResult = () => {
    if (isViewing && !isBusy) setEdited(undefined);
    showForm();
  };

  const takeFiles = async (given: File[], zone?: Zone) => {
    leaveResult();
    if (isBusy) return setRefused(given);
    setPlacing(true);
    const placed = await placeFiles(isViewing ? result.inputs : draft, given, zone);
    setEdited(placed);
    setPlacing(false);
    if (placed.saved && (placed.graph || placed.saved.kind !== "result without graph")) await run.start(placed);
  };
  useLayoutEffect(() => {
    // A file that misses the zones would otherwise replace the page.
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
      const given = [...event.dataTransfer!.files], zone = (event.target as Element).closest(".zone");
      if (given.length === 0 && event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      if (given.length > 0) takeFiles(given, zone?.getAttribute("data-zone") as Zone | undefined);
    };
    const wouldLoseWork = run.controller || shelf.results?.some(({ isUnsaved }) => isUnsaved);
    globalThis.onbeforeunload = wouldLoseWork ? (event) => event.preventDefault() : null;
  });

  const compareWith = async ({ report, name }: KeptResult) => {
    setPlacing(true);
    setEdited({ ...draft, like: await earlierFrom(report, `the result of ${name}`) });
    setPlacing(false);
  };

  if (address.result && !shelf.results) return null;
  if (isViewing) return <ResultView key={result.key} result={result} onLeave={leaveResult} />;
  return (
    <Form {...{ draft, run, isPlacing, refused }} returnsTo={result} onChange={setEdited} onFiles={takeFiles}>
      <ResultList
        shelf={shelf}
        isMissing={!isFormShown(address)}
        onCompare={draft.graph && !draft.saved && !isBusy ? compareWith : undefined}
      />
    </Form>
  );
}

const root = document.body.appendChild(document.createElement("main"));
keepFocusIn(root);
render(<Page />, root);
