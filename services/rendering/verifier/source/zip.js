// Reads a zip file, one member at a time. The offsets are those of section 4.3 of PKWARE's APPNOTE.

const MOST_GROWTH = 100;
const [END_OF_DIRECTORY, DIRECTORY_ENTRY, LOCAL_HEADER] = [0x06054b50, 0x02014b50, 0x04034b50];
const DAMAGED_ZIP = "The zip file is damaged or cut off.";

async function fieldsAt(blob, start, length) {
  const view = new DataView(await blob.slice(start, start + length).arrayBuffer());
  need(view.byteLength === length, DAMAGED_ZIP);
  const text = (at, size) => new TextDecoder().decode(view.buffer.slice(at, at + size));
  return { short: (at) => view.getUint16(at, true), long: (at) => view.getUint32(at, true), text };
}

/** Lists the files as `{ name, read }`, without folders and the hidden files that an operating system adds. */
async function membersOf(zip) {
  const tailLength = Math.min(zip.size, 22 + 0xffff);
  const tail = await fieldsAt(zip, zip.size - tailLength, tailLength);
  let end = tailLength - 22;
  while (end >= 0 && tail.long(end) !== END_OF_DIRECTORY) end--;
  need(end >= 0, DAMAGED_ZIP);
  const [count, length, start] = [tail.short(end + 10), tail.long(end + 12), tail.long(end + 16)];
  if (count === 0xffff || start === 0xffffffff || length > LARGEST_FILE)
    throw new Unchecked("The bundle is too large for this page. Use “decklog audit”.");

  const directory = await fieldsAt(zip, start, length);
  const entries = [];
  for (
    let at = 0;
    at < length;
    at += 46 + directory.short(at + 28) + directory.short(at + 30) + directory.short(at + 32)
  ) {
    need(at + 46 <= length && directory.long(at) === DIRECTORY_ENTRY, DAMAGED_ZIP);
    const [flags, method] = [directory.short(at + 8), directory.short(at + 10)];
    if (flags & 1 || ![0, 8].includes(method))
      throw new Unchecked("The zip file has a password, or is packed in an unusual way.");
    const [packed, size, offset] = [20, 24, 42].map((field) => directory.long(at + field));
    entries.push({
      name: directory.text(at + 46, directory.short(at + 28)),
      isDeflated: method === 8,
      packed,
      size,
      offset,
    });
  }
  const total = entries.reduce((sum, { size }) => sum + size, 0);
  if (total > Math.max(LARGEST_FILE, MOST_GROWTH * zip.size) || entries.some(({ size }) => size > LARGEST_FILE)) {
    throw new Unchecked("The zip file unpacks to far more than a real bundle does, so it was not opened.");
  }
  return entries
    .filter(({ name }) => !/\/$|(^|\/)(\.[^./]|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/.test(name))
    .map((entry) => ({ name: entry.name, read: () => unpack(zip, entry) }));
}

/** Never unpacks more than the size that the member declares. */
async function unpack(zip, { isDeflated, packed, size, offset }) {
  const header = await fieldsAt(zip, offset, 30);
  need(header.long(0) === LOCAL_HEADER, DAMAGED_ZIP);
  const start = offset + 30 + header.short(26) + header.short(28);
  const stream = inPieces(zip.slice(start, start + packed));
  const reader = (isDeflated ? stream.pipeThrough(new DecompressionStream("deflate-raw")) : stream).getReader();
  const chunks = [];
  for (let length = 0; ;) {
    const { done, value } = await reader.read().catch(() => need(false, DAMAGED_ZIP));
    if (done) {
      need(length === size, DAMAGED_ZIP);
      return new Blob(chunks);
    }
    length += value.length;
    if (length > size) await reader.cancel();
    chunks.push(value);
  }
}

/** A browser inflates each piece whole, and a piece can grow a thousandfold. So the pieces are small. */
function inPieces(blob, length = 2 ** 14) {
  let at = 0;
  const pull = async (controller) => {
    if (at >= blob.size) controller.close();
    else controller.enqueue(new Uint8Array(await blob.slice(at, (at += length)).arrayBuffer()));
  };
  return new ReadableStream({ pull });
}
