/**
 * Pages by name, for: Given I navigate to the "home" page
 * @type {Record<string, string>}
 */
export const routes = {
  home: '/',
};
