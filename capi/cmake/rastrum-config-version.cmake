# The header has the version. Each release serves those who ask for an earlier one.

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../../include/rastrum.h" line REGEX "^#define RASTRUM_VERSION ")
string(REGEX MATCH "[0-9]+" number "${line}")
math(EXPR major "${number} / 10000")
math(EXPR minor "${number} / 100 % 100")
math(EXPR patch "${number} % 100")
set(PACKAGE_VERSION "${major}.${minor}.${patch}")

if(PACKAGE_VERSION VERSION_GREATER_EQUAL PACKAGE_FIND_VERSION)
    set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
    set(PACKAGE_VERSION_EXACT TRUE)
endif()
