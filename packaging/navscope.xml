<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-navscope-project+json">
    <comment>navscope project</comment>
    <sub-class-of type="application/json"/>
    <icon name="navscope"/>
    <glob pattern="*.navscope.json"/>
  </mime-type>
  <mime-type type="application/x-navscope-navmesh">
    <comment>Navigation mesh</comment>
    <icon name="navscope"/>
    <glob pattern="*.navmesh"/>
  </mime-type>
</mime-info>
