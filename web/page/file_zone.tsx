import { inUnits, printable } from "../../core/text/wording.ts";
import { type JSX, useState } from "../../report/view/preact.ts";
import type { Zone } from "./place_files.ts";

interface FileZoneProps {
  title: string;
  hint: string;
  zone?: Zone;
  file?: File;
  onFiles(files: File[], zone?: Zone): void;
  onRemove(): void;
}

/** Where a file is chosen or dropped. The page takes every drop, and asks only which zone it fell on. */
export function FileZone({ title, hint, zone, file, onFiles, onRemove }: FileZoneProps): JSX.Element {
  const [isOver, setOver] = useState(false);
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files!.length > 0) onFiles([...input.files!], zone);
    // So that the same file can be chosen again once it is corrected.
    input.value = "";
  };
  return (
    <div
      class={`zone${isOver ? " over" : ""}${file ? " filled" : ""}`}
      data-zone={zone}
      onDragOver={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={() => setOver(false)}
    >
      <label>
        <input type="file" multiple aria-label={title} data-home onChange={onChange} />
        <b>{title}</b>
        {file
          ? (
            <span>
              {printable(file.name, 80)} <small>{inUnits(file.size)}</small>
            </span>
          )
          : (
            <span>
              Drop a file here, or <u>choose one</u>
            </span>
          )}
        <small>{hint}</small>
      </label>
      {file && (
        <button type="button" class="close" aria-label={`Remove ${printable(file.name)}`} onClick={onRemove}>×</button>
      )}
    </div>
  );
}
