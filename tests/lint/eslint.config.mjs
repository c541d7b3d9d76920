import js from "@eslint/js";

export default [
  { ignores: ["build/", "**/.agent-qa/"] },
  js.configs.recommended,
  // tsc knows the browser's globals, and reports undefined names in the product.
  { rules: { "no-undef": "off", "eqeqeq": ["error", "smart"], "prefer-const": "error" } },
  {
    // These files are joined into one scope.
    files: ["agent/page/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
