--  An instance that is a library unit. The Makefile looks for what its final kernel prints.
with Jitkiln.Modules;
with Exit_Fixture; use Exit_Fixture;

package Exit_Module is new Jitkiln.Modules (Owner, Source, Names, Final => "stop");
