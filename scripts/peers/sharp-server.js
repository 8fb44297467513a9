// sharp behind the same kind of pipe as the server: a request line in, a line
// with base64 out. It is told the size and the type, so that both make the same picture.
import { createInterface } from "node:readline";
import { readFile } from "node:fs/promises";
import sharp from "sharp";

sharp.cache(false);

for await (const line of createInterface({ input: process.stdin })) {
  const { id, params } = JSON.parse(line);
  const { path, width, height, mime, untouched } = params.arguments;
  let data = await readFile(path);
  const image = sharp(data);
  if (untouched) {
    // The server proves that a file decodes before it passes it on.
    await image.raw().toBuffer();
  } else {
    image.rotate().resize(width, height, { fit: "fill" });
    data = await (mime === "image/jpeg" ? image.jpeg({ quality: 85 }) : image.png()).toBuffer();
  }
  const content = [{ image_url: `data:${mime};base64,${data.toString("base64")}` }];
  process.stdout.write(JSON.stringify({ id, result: { content } }) + "\n");
}
