package checkout

import (
	"context"

	"changesite/internal/changelog"
	"changesite/internal/project"
)

// Choices returns the components of a project, without asking GitHub. A single product has none.
func Choices(ctx context.Context, location project.Location) (project.Choices, error) {
	config, _ := location.Config() // whoever loads the project reports its errors
	if len(config.Components) == 0 && location.IsProject() {
		return nil, nil
	}
	opened, _ := (&Opener{Offline: true}).Open(ctx, location) // likewise
	if opened == nil {
		return nil, nil
	}
	return opened.Loader().Choices()
}

// Versions returns what it can find of the versions of a project, or of one
// of its components, the lowest first. It does not ask GitHub.
func Versions(ctx context.Context, location project.Location, component string) (versions []changelog.Version) {
	opened, _ := (&Opener{Offline: true}).Open(ctx, location)
	if opened == nil {
		return nil
	}
	loader := opened.Loader()
	if _, usesSources := loader.UsesSources(); !usesSources {
		return project.Content(project.ContentDir).NamedVersions(loader.FS)
	}
	loader.Component = component
	proj, _ := loader.Load()
	for _, r := range proj.Releases {
		versions = append(versions, r.Version)
	}
	return versions
}
