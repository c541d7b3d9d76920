# Each page is a list of the package's own examples, as component/fixture name.
/:
  title: Overview
  examples:
    - cookie-banner/default
    - breadcrumbs/default
    - notification-banner/with type as success
    - task-list/with hint text and additional states
    - pagination/default
/about-you:
  title: About you
  examples:
    - input/with hint text
    - date-input/default
    - password-input/default
    - input/with prefix
    - button/default
/choices:
  title: Choices
  examples:
    - checkboxes/with divider and None
    - radios/with conditional items
    - select/default
    - button/default
/evidence:
  title: Evidence
  examples:
    - character-count/default
    - file-upload/enhanced
    - button/disabled
/guidance:
  title: Guidance
  examples:
    - accordion/default
    - details/default
    - warning-text/default
/cases:
  title: Cases
  examples:
    - tabs/default
/records:
  title: Records
  examples:
    - table/with head and caption
    - summary-list/as a summary card with actions plus summary list actions
    - panel/default
/problems:
  title: Problems
  examples:
    - error-summary/default
    - input/with error message
    - radios/with fieldset and error message
