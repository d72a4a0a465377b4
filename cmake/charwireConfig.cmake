# Defines charwire::charwire, the shared library, and charwire::static.
include("${CMAKE_CURRENT_LIST_DIR}/charwireTargets.cmake")
