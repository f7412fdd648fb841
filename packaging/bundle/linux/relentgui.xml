<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-relentgui-project">
    <comment>relentgui project</comment>
    <icon name="relentgui"/>
    <glob pattern="*.relent"/>
  </mime-type>
</mime-info>
