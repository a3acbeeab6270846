// Points the 404 page's links at the book. The server shows that page at any
// wrong address, so the book is the nearest folder above that holds its files.

{
  const findBook = async () => {
    let folder = new URL(".", location.href);
    while (folder.pathname !== "/") {
      const file = new URL("searchindex.js", folder);
      if ((await fetch(file, { method: "HEAD" })).ok) break;
      folder = new URL("..", folder);
    }
    return folder;
  };

  findBook().then((book) => {
    for (const link of document.querySelectorAll("a")) {
      link.href = new URL(link.dataset.page ?? "", book).href;
    }
    document.querySelector("ul")?.removeAttribute("hidden");
  });
}
