import { type JSX, useState } from "./preact.ts";
import { useView } from "./view_state.ts";

export function NameField({ place }: { place: number }): JSX.Element {
  const { nameOf, rename } = useView();
  return <NameInput name={nameOf(place)} onRename={(name) => rename(place, name)} />;
}

/** Where a community is named. The name holds from the first key, so that there is nothing to confirm or to lose. */
export function NameInput({ name, onRename }: { name?: string; onRename(name: string): void }): JSX.Element {
  // A name has no blanks at its ends, but one that is being typed may.
  const [typed, setTyped] = useState<string>();
  const onInput = ({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) => {
    setTyped(value);
    onRename(value);
  };
  return (
    <label class="name">
      Name
      <input
        value={typed ?? name ?? ""}
        placeholder="Call it something"
        maxLength={200}
        autocomplete="off"
        onInput={onInput}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}
