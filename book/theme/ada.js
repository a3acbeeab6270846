// Ada for highlight.js, which mdBook bundles without it.
hljs.registerLanguage("ada", () => ({
  name: "Ada",
  case_insensitive: true,
  keywords: {
    keyword:
      "abort abs abstract accept access aliased all and array at begin body " +
      "case constant declare delay delta digits do else elsif end entry " +
      "exception exit for function generic goto if in interface is limited " +
      "loop mod new not null of or others out overriding package pragma " +
      "private procedure protected raise range record rem renames requeue " +
      "return reverse select separate some subtype synchronized tagged task " +
      "terminate then type until use when while with xor",
    built_in: "boolean character duration integer natural positive string",
    literal: "true false",
  },
  contains: [
    hljs.COMMENT("--", "$"),
    { className: "string", begin: /"[^"\n]*"|'.'/ },
    // An attribute, such as 'Range, is not the keyword of the same name.
    { className: "symbol", begin: /'\w+/ },
    { className: "number", begin: /\b\d[\d_]*(\.[\d_]+)?/ },
  ],
}));
