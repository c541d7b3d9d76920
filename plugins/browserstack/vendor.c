#include "plugins/browserstack/browserstack.h"

const Vendor browserstack = {"BrowserStack"};
