import js from "@eslint/js";

export default [
  { ignores: ["build/", "**/.agent-qa/"] },
  js.configs.recommended,
  // tsc knows the browser's globals, and reports undefined names in the product.
  { rules: { "no-undef": "off", "eqeqeq": ["error", "smart"], "prefer-const": "error" } },
  {
    // Without React's plugin, a component that only JSX uses would count as unused.
    files: ["**/*.jsx"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]", argsIgnorePattern: "^[A-Z_]" }] },
  },
  {
    // These files are joined into one scope.
    files: ["agent/page/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
