// An entry of the index that builder/src/search.rs writes.
interface SearchEntry {
  title: string;
  body: string;
  defines: boolean;
}

// Where mdBook's search box gets its engine.
declare const elasticlunr: {
  Index: {
    load(entries: SearchEntry[]): {
      search(query: string): { ref: number; doc: SearchEntry }[];
    };
  };
};
