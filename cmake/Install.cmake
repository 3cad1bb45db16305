include(GNUInstallDirs)

install(TARGETS sortie)
install(DIRECTORY schemas/ DESTINATION ${CMAKE_INSTALL_DATADIR}/sortie/schemas)
