@echo off
rem Makes relentgui open this user's .relent files. Run it again if this folder moves.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.relent" /ve /d relentgui.project /f
reg add "%classes%\relentgui.project" /ve /d "relentgui project" /f
reg add "%classes%\relentgui.project\DefaultIcon" /ve /d "%~dp0relentgui.exe,0" /f
reg add "%classes%\relentgui.project\shell\open\command" /ve /d "\"%~dp0relentgui.exe\" \"%%1\"" /f
